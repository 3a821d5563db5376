-- Loads, saves and announces rooms. It is one script with clock.lua, matching.lua and rooms.lua.
--
-- KEYS has every key that the request names. Those lead to others, as a name does to its room,
-- which no caller can know beforehand. They share one slot, and scripts.py tells Dragonfly.
-- Declaring those too would take more round trips for each join, and retries when a queue moves on.
local relays_key, departures = KEYS[1], KEYS[2]
local namespace, publish_command, this_relay, ttl = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

local now = read_clock(relays_key) -- Without that key no relay is alive, and nothing is done.

local leases = {}
local loaded = {} -- By room id: the room, whom to tell, and what has become of it.

local function key(kind, id)
  return namespace .. kind .. ':' .. id
end

-- When Redis is full, new rooms are refused and the others carry on. It judges a script by its
-- first write, so here are two that change nothing: one that it would refuse, and one it accepts.
local memory_is_full = redis.pcall('SET', key('room', ''), '', 'XX') ~= false
if memory_is_full then redis.call('DEL', key('room', '')) end

-- These three are as in rooms.py.
local function is_shared(room)
  return room.host == room.id
end

local function queue_key(room)
  return key('queue', is_shared(room) and room.game .. ':shared' or room.game)
end

local function lone_owner(room)
  local alone = #room.members == 1 and room.members[1]
  if alone and (alone.owner or alone.id == room.host) then return alone.id end
end

local function alive(relay)
  if leases[relay] == nil then
    leases[relay] = tonumber(redis.call('ZSCORE', relays_key, relay) or 0) > now
  end
  return leases[relay]
end

local function publish(relay, news)
  redis.call(publish_command, key('inbox', relay), news)
end

local function ended(id, reason)
  return cjson.encode({ ended = id, reason = reason })
end

-- Notes of who has left for good, as in departures.py.
local KEEP_SECONDS, MOST_NOTES, REPLACED = 7 * 24 * 3600, 100000, ':replaced'

local function is_noted(note)
  return tonumber(redis.call('ZSCORE', departures, note) or 0) > now - KEEP_SECONDS * 1000
end

local function add_note(note)
  redis.call('ZREMRANGEBYSCORE', departures, '-inf', now - KEEP_SECONDS * 1000)
  redis.call('ZADD', departures, now, note)
  local surplus = redis.call('ZRANGE', departures, -MOST_NOTES - 1, -MOST_NOTES - 1)[1]
  if surplus then redis.call('ZREM', departures, surplus) end
  redis.call('EXPIRE', departures, KEEP_SECONDS)
end

local function who_has_left(room)
  local left = {}
  for _, id in ipairs(room.reserved) do
    if is_noted(room.id .. id) then table.insert(left, id) end
  end
  return left[1] and left
end

local function changed(room)
  loaded[room.id].changed = true
end

local function resync(room)
  loaded[room.id].resync = true
end

local function track(room)
  loaded[room.id] = { room = room, relays = {}, queued = room.waiting, resync = false }
  return room
end

local function index_of(room, member_id)
  for index, member in ipairs(room.members) do
    if member.id == member_id then return index end
  end
end

local function remove_member(room, index)
  redis.call('DEL', key('member', table.remove(room.members, index).id))
  changed(room)
end

local function add_member(room, member)
  member.relay = this_relay
  table.insert(room.members, member)
  redis.call('ZREM', departures, room.id, room.id .. member.id)
  redis.call('SET', key('member', member.id), room.id, 'EX', ttl)
  loaded[room.id].relays[this_relay] = true
  changed(room)
end

-- The room of this id, if there is one, without the members whose relay has died.
local function load_room(id)
  if not id then return nil end
  if loaded[id] then return loaded[id].room end
  local stored = redis.call('GET', key('room', id))
  if not stored then return nil end
  local room = track(cjson.decode(stored))
  for index = #room.members, 1, -1 do
    local relay = room.members[index].relay
    if alive(relay) then
      loaded[id].relays[relay] = true
    else
      remove_member(room, index)
    end
  end
  return room
end

-- The first room that has one of these digests. Either may be nil.
local function room_named(digest, bare_digest)
  local room = digest and load_room(redis.call('GET', key('name', digest)))
  return room or (bare_digest and load_room(redis.call('GET', key('name', bare_digest))))
end

local function name_keys(room)
  local keys = {}
  if room.name then
    keys[1] = key('name', room.name_digest)
    keys[2] = room.bare_digest and key('name', room.bare_digest)
  end
  return keys
end

-- Gives a room the name that was proposed, if that is free. A room that was stored without the bare
-- digest gains it here.
local function take_name(room, proposed)
  if not room.name then
    if not proposed.name or room_named(proposed.name_digest, proposed.bare_digest) then return end
    room.name, room.name_digest, room.bare_digest = proposed.name, proposed.name_digest, proposed.bare_digest
  elseif room.name_digest == proposed.name_digest and not room_named(proposed.bare_digest) then
    room.bare_digest = proposed.bare_digest
  else
    return
  end
  for _, name in ipairs(name_keys(room)) do redis.call('SET', name, room.id, 'EX', ttl) end
end

local function add_room(proposed)
  local room = {}
  for field, value in pairs(proposed) do room[field] = value end
  room.name, room.name_digest, room.bare_digest, room.members = nil, nil, nil, {}
  take_name(track(room), proposed)
  if room.waiting then redis.call('ZADD', queue_key(room), now, room.id) end
  changed(room)
  return room
end

local function delete_room(room, reason)
  redis.call('DEL', key('room', room.id))
  for _, name in ipairs(name_keys(room)) do
    if redis.call('GET', name) == room.id then redis.call('DEL', name) end
  end
  if room.waiting then redis.call('ZREM', queue_key(room), room.id) end
  for _, member in ipairs(room.members) do redis.call('DEL', key('member', member.id)) end
  for relay in pairs(loaded[room.id].relays) do publish(relay, ended(room.id, reason)) end
  loaded[room.id] = nil
end

local function extend(room)
  redis.call('EXPIRE', key('room', room.id), ttl)
  for _, name in ipairs(name_keys(room)) do
    -- A Redis that evicts may have taken it.
    if redis.call('EXPIRE', name, ttl) == 0 then redis.call('SET', name, room.id, 'EX', ttl) end
  end
  if room.waiting then redis.call('EXPIRE', queue_key(room), ttl) end
end

-- Saves every room that has changed, and sends it to the relays that have or had a member in it.
local function commit()
  for id, state in pairs(loaded) do
    local room = state.room
    if state.changed then
      room.waiting = room.waiting and lone_owner(room) ~= nil
      room.left = who_has_left(room)
      if not room.waiting then room.party, room.host_spoke = nil, nil end
      if state.queued and not room.waiting then redis.call('ZREM', queue_key(room), id) end
      extend(room)
      local stored = cjson.encode(room)
      redis.call('SET', key('room', id), stored, 'EX', ttl)
      local news = '{"room":' .. stored .. ',"resync":' .. tostring(state.resync) .. '}'
      for relay in pairs(state.relays) do publish(relay, news) end
    end
  end
end

