// Uses what C++ sets up before `main`, its containers, its streams, its clocks and its random numbers.
#include <chrono>
#include <iostream>
#include <map>
#include <random>
#include <string>

static std::map<std::string, int> visits{{"made before the first call", 0}};

extern "C" __attribute__((export_name("tick"))) void tick() {
    std::random_device device;
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    auto &[name, count] = *visits.begin();
    std::cout << name << ": " << ++count << " drew " << device() << " at " << time.count() << '\n';
}
