-- Where the `resolvent` program is.

local M = {}

--- Finds the program on the PATH, in the release archive or checkout that holds this plugin, or in ~/.cargo/bin.
---@return string
function M.find()
  local script = vim.api.nvim_get_runtime_file('lua/resolvent/binary.lua', false)[1]
  local project = vim.fn.fnamemodify(vim.uv.fs_realpath(script) or script, ':p:h:h:h:h:h')
  local candidates = {
    'resolvent',
    vim.fs.joinpath(project, 'resolvent'),
    vim.fs.joinpath(project, 'target/release/resolvent'),
    vim.fs.normalize('~/.cargo/bin/resolvent'),
  }
  for _, candidate in ipairs(candidates) do
    if vim.fn.executable(candidate) == 1 then
      return vim.fn.exepath(candidate)
    end
  end
  return 'resolvent'
end

--- The program that the LSP configuration names, if it can be run, and its name in any case.
---@return string? path
---@return string name
function M.configured()
  local command = vim.lsp.config.resolvent.cmd
  local name = type(command) == 'table' and command[1] or M.find()
  return vim.fn.executable(name) == 1 and vim.fn.exepath(name) or nil, name
end

return M
