-- The searches of src/lib.rs, step for step, with locals and integer arithmetic throughout.
local SIDE, AREA = 64, 64 * 64
local START, FAR = AREA // 2 + SIDE // 2, math.maxinteger
local STEPS = { -SIDE, 1, SIDE, -1 }

local function map()
  local costs, state = {}, 1
  for index = 0, AREA - 1 do
    state = (state * 75 + 74) % 65537
    local x, y = index % SIDE, index // SIDE
    local edge = x == 0 or y == 0 or x == SIDE - 1 or y == SIDE - 1
    costs[index] = (edge or (state % 5 == 0 and index ~= START)) and 0 or 1 + state % 7
  end
  return costs
end

local function unreached()
  local distances, far = {}, FAR
  for index = 1, AREA do distances[index] = far end
  distances[START] = 0
  return distances
end

local function total(distances)
  local sum, far = 0, FAR
  for index = 1, AREA do
    local distance = distances[index]
    if distance ~= far then sum = sum + distance end
  end
  return sum
end

local function flood(costs)
  local distances, queue, head, tail, steps, far = unreached(), { START }, 1, 1, STEPS, FAR
  while head <= tail do
    local index = queue[head]
    head = head + 1
    for way = 1, 4 do
      local to = index + steps[way]
      if costs[to] ~= 0 and distances[to] == far then
        distances[to] = distances[index] + 1
        tail = tail + 1
        queue[tail] = to
      end
    end
  end
  return total(distances)
end

local function dijkstra(costs)
  local distances, heap, size, steps, area = unreached(), { START }, 1, STEPS, AREA
  while size > 0 do
    local key, last, hole = heap[1], heap[size], 1
    size = size - 1
    while hole * 2 <= size do
      local child = hole * 2
      if child < size and heap[child + 1] < heap[child] then child = child + 1 end
      if heap[child] >= last then break end
      heap[hole], hole = heap[child], child
    end
    heap[hole] = last
    local distance, index = key // area, key % area
    if distance <= distances[index] then
      for way = 1, 4 do
        local to = index + steps[way]
        local cost = costs[to]
        if cost ~= 0 and distance + cost < distances[to] then
          distances[to] = distance + cost
          size = size + 1
          local new, place = (distance + cost) * area + to, size
          while place > 1 and heap[place // 2] > new do
            heap[place], place = heap[place // 2], place // 2
          end
          heap[place] = new
        end
      end
    end
  end
  return total(distances)
end

local function repeated(search)
  return function(rounds)
    local costs, sum = map(), 0
    for _ = 1, rounds do sum = sum + search(costs) end
    return sum
  end
end

return { flood = repeated(flood), dijkstra = repeated(dijkstra) }
