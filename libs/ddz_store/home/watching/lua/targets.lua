local accounts = require 'home.accounts'
local parties = require 'home.parties'
local seatings = require 'home.seatings'
local tries = require 'home.tries'

local targets = {}

local function find_game(id)
  local seating = seatings.find(id)
  local is_open = seating and (seating.party or '') == '' and not seating.withheld
  return is_open and {table = id} or {refusal = 'unknown_table'}
end

local function find_party(code)
  local party = parties.read_by_code(code)
  if not party then return end
  for _, member in ipairs(party.players) do
    local seating = member.table and seatings.find(member.table)
    if seating and seating.party == party.id then return {table = member.table} end
  end
  return {party = party}
end

function targets.find(name, is_code, address, digest)
  local refusal = digest and accounts.refuse_stranger(digest)
  if refusal then return {refusal = refusal} end
  if not is_code then return find_game(name or '') end
  local wrong_codes = address and 'codes-from:' .. address
  if wrong_codes and tries.wait_for(wrong_codes, policy.WRONG_CODES_A_MINUTE) > 0 then
    return {refusal = 'too_many_tries'}
  end
  local found = find_party(name)
  if wrong_codes and not found then tries.count(wrong_codes, 60) end
  return found or {refusal = 'unknown_code'}
end

return targets
