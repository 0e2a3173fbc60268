local actions = require 'home.support.actions'

local notices = {}

local function text(stored)
  return stored ~= '' and stored
end

function notices.is_draining()
  return redis.call('EXISTS', keys.drain) == 1
end

function notices.read()
  local announcement = fields.read(keys.announcement, 'en', 'zh')
  local drain = fields.read(keys.drain, 'en', 'zh')
  return {
    announcement_en = text(announcement.en), announcement_zh = text(announcement.zh),
    draining = drain.en, reason_en = text(drain.en), reason_zh = text(drain.zh),
  }
end

function notices.announce(en, zh, for_ms, entry)
  if actions.is_repeat(entry) then return false end
  local had_one = redis.call('DEL', keys.announcement) == 1
  if en or zh then
    redis.call('HSET', keys.announcement, 'en', en or '', 'zh', zh or '')
    if for_ms then redis.call('PEXPIRE', keys.announcement, for_ms) end
  elseif not had_one then
    return false
  end
  actions.done(entry)
  return true
end

function notices.set_draining(on, en, zh, entry)
  if actions.is_repeat(entry) then return false end
  if on then
    -- Run again only to wait, it keeps the reason that players were given.
    if notices.is_draining() and not (en or zh) then return false end
    redis.call('HSET', keys.drain, 'en', en or '', 'zh', zh or '')
  elseif redis.call('DEL', keys.drain) == 0 then
    return false
  end
  actions.done(entry)
  return true
end

return notices
