-- The user's `vim.g.resolvent` over the defaults.

---@return resolvent.Options
return function()
  local split = ('botright %dsplit'):format(math.floor(vim.o.lines * 0.4))
  return vim.tbl_extend('keep', vim.g.resolvent or {}, { lenses = true, hints = true, split = split })
end
