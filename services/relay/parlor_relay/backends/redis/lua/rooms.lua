-- The rules of rooms, as in memory.py. ARGV[5] names an operation, and ARGV[6] is its JSON.
local operations = {}
local MAX_RESERVED = 16 -- As in parlor_protocol/limits.py.

-- The room in which a member is present, by whichever socket, and where in its list.
local function find(member_id)
  local room = load_room(redis.call('GET', key('member', member_id)))
  local index = room and index_of(room, member_id)
  if index then return room, index end
end

-- The same, but only if it is present by this very socket.
local function find_socket(member)
  local room, index = find(member.id)
  local present = room and room.members[index]
  if present and present.relay == this_relay and present.socket == member.socket then
    return room, index
  end
end

local function outranks(one, other)
  return one.load > other.load or (one.load == other.load and one.attempt > other.attempt)
end

local function is_reserved(room, member_id)
  for _, id in ipairs(room.reserved) do
    if id == member_id then return true end
  end
  return false
end

local function has_place(room, member)
  local counted, count = {}, 0
  if not is_shared(room) then counted[room.host] = true end
  for _, id in ipairs(room.reserved) do counted[id] = true end
  for _, present in ipairs(room.members) do counted[present.id] = true end
  for _ in pairs(counted) do count = count + 1 end
  if not is_shared(room) then return counted[member.id] or count < room.capacity end
  local most = room.capacity + MAX_RESERVED
  -- Without a bound, owners could let in ever more by reserving for others each time.
  if counted[member.id] then return index_of(room, member.id) or #room.members < most end
  return count < (member.owner and most or room.capacity)
end

local function reserve(room, wanted)
  local open_floor = not is_shared(room) and wanted.open_floor or nil
  local same = table.concat(room.reserved) == table.concat(wanted.reserved)
  if same and room.open_floor == open_floor then return end
  room.reserved, room.open_floor = wanted.reserved, open_floor
  changed(room)
end

local function is_replaceable(room, request)
  for _, game in ipairs(request.replaceable_games) do
    if game == room.game then return true end
  end
  return false
end

-- Ends the hosted room that a hello replaces, if the sender may.
local function end_predecessor(request)
  local room, sender = load_room(request.replaces), request.member.id
  if not room or is_shared(room) or is_noted(room.id .. sender) then return nil end
  local guest_may = is_reserved(room, sender) and is_replaceable(room, request)
  if room.host ~= sender and not guest_may then return nil end
  if request.may_note then add_note(room.id .. REPLACED) end
  delete_room(room, 'bad_version')
  return room
end

-- Whether a shared room has lost, with this member, the last who could keep it open.
local function is_deserted(room, gone, for_good)
  if not (is_shared(room) and room.reserved[1]) then return false end
  if not (gone.owner or is_reserved(room, gone.id)) then return false end
  for _, member in ipairs(room.members) do
    if member.owner then return false end
  end
  for _, id in ipairs(room.reserved) do
    if not (is_noted(room.id .. id) or (for_good and id == gone.id)) then return false end
  end
  return true
end

local function why_ended(id)
  if is_noted(id .. REPLACED) then return 'bad_version' end
  if is_noted(id) then return 'room_closed' end
end

local function why_missing(id, request)
  local reason = why_ended(id)
  if reason then return reason end
  if not request.leaving then return 'room_missing' end
  add_note(id .. request.member.id)
  return 'left'
end

-- The existing room that a hello leads to, or else the outcome if there is none.
local function destination(request)
  local proposed, targets = request.proposed, request.targets
  if request.intent == 'join' then return room_named(targets[1], targets[2]), 'no_such_room' end
  if request.intent == 'resume' then
    local room = load_room(targets[1])
    if is_waiting(room) and room.host_spoke and lone_owner(room) ~= request.member.id then
      return nil, 'room_closed' -- A trial shows its id, and only passing that leads into it.
    end
    return room, not room and why_missing(targets[1], request)
  end
  local room = load_room(proposed.id)
  if not room and is_noted(proposed.id .. REPLACED) then return nil, 'bad_version' end
  if not room and request.intent == 'match' then return match(request) end
  -- These come before the name, which would otherwise be a free guess.
  if not room and not request.may_create then return nil, 'too_many_rooms' end
  if not room and memory_is_full then return nil, 'redis_full' end
  if request.intent == 'create' then
    local holder = room_named(proposed.name_digest, proposed.bare_digest)
    if holder and holder ~= room then return nil, 'name_taken' end
  end
  return room, 'created'
end

function operations.enter(request)
  local member, proposed, outcome = request.member, request.proposed, 'entered'
  local old_room, old_index = find(member.id)
  if old_room and outranks(old_room.members[old_index], member) then return 'replaced' end
  local room, otherwise = destination(request)
  if not room and otherwise ~= 'created' and otherwise ~= 'kept_apart' then return otherwise end
  if proposed and is_shared(proposed) and proposed.id == (room or proposed).id then member.owner = true end
  if room and not has_place(room, member) then return 'room_full' end
  local former = end_predecessor(request)
  if former and former == old_room then old_room = nil end
  if former and former.name then
    proposed.name, proposed.name_digest = former.name, former.name_digest
    proposed.bare_digest = former.bare_digest
  end
  if not room then
    room, outcome = add_room(proposed), otherwise
  elseif proposed and request.intent ~= 'match' then
    room.waiting = false
    take_name(room, proposed)
    if request.intent == 'rebuild' and not is_shared(room) then reserve(room, proposed) end
  end
  if old_room then remove_member(old_room, old_index) end
  if old_room == room then resync(room) end
  add_member(room, member)
  return outcome
end

function operations.require_trials(proposed)
  require_trials(proposed)
end

function operations.depart(request)
  local room, index = find_socket(request.member)
  if not room then return end
  local gone, is_unmatched = room.members[index], is_shared(room) and room.waiting
  remove_member(room, index)
  if request.note and is_reserved(room, gone.id) and not is_unmatched then
    add_note(room.id .. gone.id)
  end
  if is_deserted(room, gone, request.for_good) then
    if (request.note or not request.for_good) and not is_unmatched then add_note(room.id) end
    delete_room(room, 'room_closed')
  end
end

function operations.reserve(request)
  local wanted, room, index = request.wanted, find_socket(request.member)
  if not room or (wanted.owns and wanted.owns ~= room.id) then return end
  local member = room.members[index]
  if wanted.owns and not member.owner then
    member.owner = true
    changed(room)
  end
  if wanted.reserved and (member.owner or member.id == room.host) then reserve(room, wanted) end
end

function operations.close(request)
  local room = load_room(request.room)
  local index = room and index_of(room, request.host.id)
  if index and outranks(room.members[index], request.host) then return end
  if room then delete_room(room, 'room_closed') end
  -- After an outage, another relay may be about to put the room back from its own copy.
  if request.after_outage or (request.note and room and room.reserved[1]) then
    add_note(request.room)
  end
end

function operations.refresh(id)
  local room = load_room(id)
  if not room then return publish(this_relay, ended(id, 'room_missing')) end
  for _, member in ipairs(room.members) do redis.call('EXPIRE', key('member', member.id), ttl) end
  extend(room)
end

-- Registers a relay's members again. They had their places, so capacity is not asked.
function operations.restore(request)
  local copy, members = request.room, request.room.members
  local room, outcome = load_room(copy.id), 'entered'
  if not room then
    local reason = why_ended(copy.id) or (not request.may_create and 'room_missing')
    if reason then return publish(this_relay, ended(copy.id, reason)) end
    room, outcome = add_room(copy), 'created'
    -- A shared room closes by these notes, so they must not be lost with Redis.
    for _, id in ipairs(is_shared(copy) and copy.left or {}) do add_note(copy.id .. id) end
  end
  for _, member in ipairs(members) do
    local old_room, old_index = find(member.id)
    if not (old_room and outranks(old_room.members[old_index], member)) then
      if old_room then remove_member(old_room, old_index) end
      add_member(room, member)
      if member.id == room.host then reserve(room, copy) end
    end
  end
  room.waiting = false
  loaded[room.id].relays[this_relay] = true
  changed(room)
  resync(room)
  return outcome
end

if not alive(this_relay) then
  return redis.error_reply('NOLEASE the lease has lapsed, or Redis has forgotten it')
end
local outcome = operations[ARGV[5]](cjson.decode(ARGV[6]))
commit()
return outcome or 'done'
