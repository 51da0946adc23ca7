if vim.g.loaded_resolvent then
  return
end
vim.g.loaded_resolvent = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('Resolvent needs Neovim 0.11 or later.', vim.log.levels.WARN)
  return
end

---@param path string
---@param buffer integer?
---@return string?
local function detect(path, buffer)
  return require('resolvent.filetype').detect(path, buffer)
end

-- A pattern goes before Neovim's own rule for the extension, and can leave a file to that rule.
vim.filetype.add({
  extension = { prolog = 'prolog' },
  pattern = { ['.*%.pl'] = detect, ['.*%.plt'] = detect, ['.*%.pro'] = detect },
})

vim.api.nvim_create_user_command('Resolvent', function(call)
  require('resolvent.commands').execute(call.args, call.bang)
end, {
  nargs = '*',
  bang = true,
  desc = 'Run, trace or explain a Prolog query',
  complete = function(lead, line)
    return require('resolvent.commands').complete(lead, line)
  end,
})

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('resolvent', {}),
  pattern = 'prolog',
  once = true,
  callback = vim.schedule_wrap(function()
    if not require('resolvent.binary').configured() then
      vim.notify('Resolvent: its program was not found. See :checkhealth resolvent', vim.log.levels.WARN)
    end
  end),
})

vim.lsp.enable('resolvent')
