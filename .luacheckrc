-- Redis runs Lua 5.1, and gives a script the first four. scripts.py gives it the others.
std = 'lua51'
read_globals = {'redis', 'cjson', 'KEYS', 'ARGV', 'clock', 'fields', 'keys', 'policy'}
max_line_length = 100
