-- Counts a try against each row's limit: what is tried, how often it may be, and in how many
-- seconds. Replies 0, or the seconds to wait.
-- uses: tries
local wait = 0
for_each_row(function(what, most) wait = math.max(wait, wait_for_try(what, most)) end)
if wait == 0 then for_each_row(function(what, _, seconds) count_try(what, seconds) end) end
return wait
