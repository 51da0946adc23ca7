-- Shows the lenses of a buffer, and keeps them current.

local options = require('resolvent.options')

local M = {}

--- Neovim 0.11 leaves it to the user to fetch lenses.
local is_automatic = vim.lsp.codelens.enable ~= nil

---@param buffer integer
local function fetch(buffer)
  ---@diagnostic disable-next-line: deprecated
  vim.lsp.codelens.refresh({ bufnr = buffer })
end

---@param buffer integer
local function restart(buffer)
  vim.b[buffer].resolvent_lens_tick = vim.b[buffer].changedtick
  vim.lsp.codelens.enable(false, { bufnr = buffer })
  vim.lsp.codelens.enable(true, { bufnr = buffer })
end

---@param buffer integer
function M.attach(buffer)
  if not options().lenses then
    return
  elseif is_automatic then
    return restart(buffer)
  end
  fetch(buffer)
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, {
    group = vim.api.nvim_create_augroup('resolvent.lenses.' .. buffer, {}),
    buffer = buffer,
    callback = function()
      fetch(buffer)
    end,
  })
end

--- Once a buffer has been edited, Neovim 0.12 ignores the server's calls to refresh its lenses,
--- until they are turned off and on. Without this a run would show no Stop.
---@param client vim.lsp.Client
function M.before_run(client)
  for buffer in pairs(is_automatic and client.attached_buffers or {}) do
    local was_edited = vim.b[buffer].resolvent_lens_tick ~= vim.b[buffer].changedtick
    if was_edited and vim.lsp.codelens.is_enabled({ bufnr = buffer }) then
      restart(buffer)
    end
  end
end

---@type lsp.Handler
function M.on_refresh(problem, params, context)
  if is_automatic then
    return vim.lsp.handlers['workspace/codeLens/refresh'](problem, params, context)
  end
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and options().lenses and client.attached_buffers or {}) do
    fetch(buffer)
  end
  return vim.NIL
end

return M
