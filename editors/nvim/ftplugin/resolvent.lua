-- The window and keys of the results.

local commands = require('resolvent.commands')

---@type table<string, boolean|integer|string>
local settings = {
  foldmethod = 'expr',
  foldexpr = "v:lua.require'resolvent.results'.fold_level()",
  foldtext = "v:lua.require'resolvent.results'.fold_text()",
  foldlevel = 99,
  foldenable = true,
  fillchars = 'fold: ,eob: ',
  number = false,
  relativenumber = false,
  signcolumn = 'no',
  list = false,
  spell = false,
  winfixheight = true,
}
for name, value in pairs(settings) do
  vim.api.nvim_set_option_value(name, value, { scope = 'local' })
end

---@param keys string
---@param action string|function
---@param description string
local function map(keys, action, description)
  vim.keymap.set('n', keys, action, { buffer = true, nowait = true, desc = description })
end

map(';', '<Cmd>Resolvent next<CR>', 'Next answers')
map('a', '<Cmd>Resolvent all<CR>', 'All answers')
map('s', '<Cmd>Resolvent stop<CR>', 'Stop')
map('r', '<Cmd>Resolvent run<CR>', 'Run the query again')
map('i', '<Cmd>Resolvent query<CR>', 'Ask another query')
map('t', '<Cmd>Resolvent tree<CR>', 'Tree of the query')
map('T', '<Cmd>Resolvent picture<CR>', 'Choose the picture of the query')
map('e', '<Cmd>Resolvent explain<CR>', 'Explain the query')
map('b', commands.open_in_browser, 'Open the picture in the browser')
map('q', '<Cmd>quit<CR>', 'Close the results')
map('<Tab>', '<Cmd>silent! normal! za<CR>', 'Fold or unfold')
map('<CR>', function()
  commands.visit(true)
end, 'Go to the source')
map('p', function()
  commands.visit(false)
end, 'Show the source')
