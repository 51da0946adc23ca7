-- Asks which picture of a query to draw. The server knows the candidates, and remembers the choice.

local M = {}

---@param picture resolvent.Picture
---@return string
local function label(picture)
  local parts = { picture.title .. (picture.chosen and ' (chosen)' or '') }
  for _, pattern in ipairs(picture.patterns) do
    if not vim.endswith(picture.title, pattern.text) then
      table.insert(parts, pattern.text)
    end
  end
  return table.concat(parts, '   ')
end

--- Lets the user accept or edit each pattern from number `index` on. Dismissing a prompt gives up.
---@param patterns resolvent.Pattern[]
---@param index integer
---@param argument table
---@param draw fun(argument: table)
local function edit(patterns, index, argument, draw)
  local pattern = patterns[index]
  if not pattern then
    return draw(argument)
  end
  vim.ui.input({ prompt = pattern.prompt .. ': ', default = pattern.text }, function(text)
    if text and (pattern.optional or text:find('%S')) then
      argument[pattern.key] = text:find('%S') and vim.trim(text) or nil
      edit(patterns, index + 1, argument, draw)
    end
  end)
end

--- Calls `draw` with the argument for `resolvent.trace`, after a menu if the server or `argument.choose` asks for one.
---@param client vim.lsp.Client
---@param argument table
---@param buffer integer?
---@param draw fun(argument: table)
function M.choose(client, argument, buffer, draw)
  local params = { command = 'resolvent.listPictures', arguments = { argument } }
  ---@param menu { ask: boolean, pictures: resolvent.Picture[] }?
  client:request('workspace/executeCommand', params, function(_, menu)
    -- If there is no menu, drawing either works without one or says what is wrong.
    if not (menu and (menu.ask or argument.choose)) then
      return draw(argument)
    end
    vim.ui.select(menu.pictures, { prompt = 'Picture of this query:', format_item = label }, function(picture)
      if picture then
        edit(picture.patterns, 1, vim.tbl_extend('force', argument, { remember = true }), draw)
      end
    end)
  end, buffer)
end

return M
