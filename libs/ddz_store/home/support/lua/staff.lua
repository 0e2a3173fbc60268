local actions = require 'home.support.actions'
local tries = require 'home.tries'

local staff = {}

function staff.find(username)
  local member = fields.read(keys.staff_member(username),
    'name', 'role', 'password_hash', 'app_secret', 'signed_in_at')
  member.username = username
  return member.role and member
end

function staff.list_all()
  local members = {}
  for _, username in ipairs(redis.call('SMEMBERS', keys.staff)) do
    members[#members + 1] = staff.find(username) or nil
  end
  return members
end

local function sessions_of(username)
  return (redis.call('HGET', keys.staff_member(username), 'sessions') or ''):gmatch('%x+')
end

local function end_sessions(username, except_digest)
  for digest in sessions_of(username) do
    if digest ~= except_digest then redis.call('DEL', keys.staff_session(digest)) end
  end
end

local function refuse(username, entry)
  if actions.is_repeat(entry) then return {result = 'repeated'} end
  if not staff.find(username) then return {result = 'no_staff'} end
end

local function has_other_admin(username)
  for _, member in ipairs(staff.list_all()) do
    if member.role == 'admin' and member.username ~= username then return true end
  end
end

function staff.add(username, name, role, password_hash, only_as_first, entry)
  if actions.is_repeat(entry) then return {result = 'repeated'} end
  local count = redis.call('SCARD', keys.staff)
  if only_as_first and count > 0 then return {result = 'has_staff'} end
  if staff.find(username) then return {result = 'staff_exists'} end
  if count >= policy.MOST_STAFF then return {result = 'too_many_staff'} end
  redis.call('SADD', keys.staff, username)
  redis.call('HSET', keys.staff_member(username),
    'name', name, 'role', role, 'password_hash', password_hash)
  return actions.done(entry)
end

function staff.set_role(username, role, entry)
  local refused = refuse(username, entry)
  if refused then return refused end
  local present = staff.find(username).role
  if role == present then return {result = 'unchanged'} end
  if present == 'admin' and not has_other_admin(username) then return {result = 'last_admin'} end
  end_sessions(username)
  if role then
    redis.call('HSET', keys.staff_member(username), 'role', role)
  else
    redis.call('DEL', keys.staff_member(username))
    redis.call('SREM', keys.staff, username)
  end
  return actions.done(entry)
end

function staff.set_password(username, password_hash, own_session, entry)
  local refused = refuse(username, entry)
  if refused then return refused end
  redis.call('HSET', keys.staff_member(username), 'password_hash', password_hash)
  if not own_session then redis.call('HDEL', keys.staff_member(username), 'app_secret') end
  end_sessions(username, own_session)
  return actions.done(entry)
end

function staff.set_second_step(username, app_secret, own_session, entry)
  local refused = refuse(username, entry)
  if refused then return refused end
  redis.call('HDEL', keys.staff_member(username), 'app_secret', 'code_step')
  if app_secret then redis.call('HSET', keys.staff_member(username), 'app_secret', app_secret) end
  end_sessions(username, own_session)
  return actions.done(entry)
end

function staff.open_session(username, digest, checked_hash, code_step, forgiven_tries,
    given_back_tries)
  local key = keys.staff_member(username)
  local stored = fields.read(key, 'password_hash', 'app_secret', 'code_step')
  local is_code_new = tonumber(code_step or 0) > tonumber(stored.code_step or 0)
  if stored.password_hash ~= checked_hash or stored.app_secret and not is_code_new then
    return false
  end
  local kept = {digest}
  for earlier in sessions_of(username) do
    if #kept == policy.DEVICES_AN_ACCOUNT then
      redis.call('DEL', keys.staff_session(earlier))
    elseif redis.call('EXISTS', keys.staff_session(earlier)) == 1 then
      kept[#kept + 1] = earlier
    end
  end
  redis.call('HSET', key, 'sessions', table.concat(kept, ' '), 'signed_in_at', clock.wall,
    'code_step', code_step or 0)
  redis.call('SET', keys.staff_session(digest), username, 'PX', policy.STAFF_SESSION_MS)
  if forgiven_tries then tries.forgive(forgiven_tries) end
  for what in (given_back_tries or ''):gmatch('[^\n]+') do tries.give_back(what) end
  return true
end

function staff.find_by_session(digest)
  local username = redis.call('GET', keys.staff_session(digest))
  return username and staff.find(username)
end

function staff.close_session(digest)
  redis.call('DEL', keys.staff_session(digest))
end

return staff
