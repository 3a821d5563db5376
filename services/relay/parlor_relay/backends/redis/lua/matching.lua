-- The quick match queues, as in matching.py and `MemoryBackend._match`.
-- A room's `party` is its `address_digest` there, and `host_spoke` is its `host_passed_trial`.
local APART_SECONDS, MOST_PASSED_OVER = 12, 50 -- As in interface.py.

-- The key that keeps two addresses apart, if they are two. Trials count by themselves: a mute
-- client's address may be a player's too.
local function apart_key(room, proposed)
  local one, other = room.party, proposed.party
  if not (one and other) or one == other then return nil end
  if one > other then one, other = other, one end
  return key('apart', one .. other .. (room.host_spoke and ':tried' or ''))
end

local function trial_key(proposed)
  return key('wary', proposed.party .. proposed.game)
end

local function require_trials(proposed)
  redis.call('SET', trial_key(proposed), '', 'EX', APART_SECONDS)
end

local function is_waiting(room)
  return room and room.waiting and lone_owner(room)
end

-- Iterates over the rooms in which others wait for this game, longest first.
local function others(proposed, seeker)
  local queue, place = queue_key(proposed), 0
  return function()
    while place < MOST_PASSED_OVER do
      local id = redis.call('ZRANGE', queue, place, place)[1]
      if not id then return nil end
      local room = load_room(id)
      if is_waiting(room) then
        place = place + 1
        if lone_owner(room) ~= seeker then return room end
      else
        redis.call('ZREM', queue, id)
      end
    end
  end
end

local function pair_with(room, proposed)
  local apart = apart_key(room, proposed)
  if apart then redis.call('SET', apart, '', 'EX', APART_SECONDS) end
  return room
end

local function trial(room, host)
  return 'trial ' .. room.id .. ' ' .. host
end

-- The room that a quick match enters, or else the outcome.
local function match(request)
  local proposed, outcome = request.proposed, 'created'
  if request.targets[1] then
    local room = load_room(request.targets[1])
    if is_waiting(room) then return pair_with(room, proposed) end
    return nil, 'room_closed'
  end
  local needs_trial, untried = request.passed_trial or redis.call('GET', trial_key(proposed)), {}
  for room in others(proposed, request.member.id) do
    local apart = apart_key(room, proposed)
    if apart and redis.call('GET', apart) then
      outcome = 'kept_apart'
    elseif room.host_spoke then
      return nil, request.passed_trial and 'room_closed' or trial(room, lone_owner(room))
    elseif not needs_trial then
      return pair_with(room, proposed)
    else
      table.insert(untried, room)
    end
  end
  if not request.may_create then
    require_trials(proposed) -- Whoever has used up the address's rooms gets no more without speaking.
    return nil, 'too_many_rooms'
  end
  if memory_is_full then return nil, 'redis_full' end
  if needs_trial and not request.passed_trial then return nil, trial(proposed, request.member.id) end
  for _, room in ipairs(untried) do -- Their hosts queue anew, and so are tried.
    changed(room)
    resync(room)
  end
  proposed.host_spoke = request.passed_trial or nil
  return nil, outcome
end

