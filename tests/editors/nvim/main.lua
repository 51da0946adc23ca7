-- Runs the cases whose names hold the argument.

package.path = 'tests/editors/nvim/?.lua;' .. package.path
local Editor = require('editor')

local ran, failed = 0, 0
for _, case in ipairs(vim.list_extend(require('cases'), require('debugging'))) do
  if case.name:find(arg[1] or '', 1, true) then
    local passed, reason = pcall(case.run)
    Editor.close_all()
    ran, failed = ran + 1, failed + (passed and 0 or 1)
    io.write(('%s ... %s\n'):format(case.name, passed and 'ok' or 'FAILED\n' .. reason))
    io.flush()
  end
end
io.write(('Neovim %s: %d passed, %d failed\n'):format(tostring(vim.version()), ran - failed, failed))
os.exit((ran > 0 and failed == 0) and 0 or 1)
