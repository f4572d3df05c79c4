/* A bot with a known best. It is the digger, but the further `x` is from 27 and `y` from 640, the
 * likelier it is to sleep through a tick. */
#include "orebit.h"

static uint64_t random_state;
static int sleep_permille;

static int distance(int value, int best) { return value > best ? value - best : best - value; }

/* The setup is a list of variants. The second is the bot's seed, and each parameter is two texts. */
static void read_setup(void) {
    static orebit_variant setup[256];
    int count = orebit_read(OREBIT_DOCUMENT_SETUP, setup, sizeof setup) / (int)sizeof *setup;
    random_state = (uint64_t)setup[1].value | 1;
    int x = 0, y = 0, *named = 0;
    for (int at = 0; at < count; at += 1 + (int)(setup[at].text_len + 15) / 16) {
        const char *text = (const char *)&setup[at + 1];
        uint32_t length = setup[at].text_len;
        for (uint32_t i = 0; named && i < length; i++) *named = *named * 10 + text[i] - '0';
        named = length != 1 ? 0 : *text == 'x' ? &x : *text == 'y' ? &y : 0;
    }
    sleep_permille = 10 * distance(x, 27) + distance(y, 640);
}

static void submit_if_awake(int32_t queue, const orebit_node *nodes, uint32_t length) {
    if (!random_state) read_setup();
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    if ((int)((random_state >> 33) % 1000) >= sleep_permille) orebit_submit(queue, nodes, length);
}

#define orebit_submit submit_if_awake
#include "../../../../bots/c/digger.c"
