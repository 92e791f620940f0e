-- Where the cursor stands, and the text around it.
local M = {}

---@class foreword.Place
---@field buf integer
---@field row integer
---@field before string
---@field after string

---@return foreword.Place
function M.here()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local line = vim.api.nvim_get_current_line()
  return {
    buf = vim.api.nvim_get_current_buf(),
    row = row,
    before = line:sub(1, column),
    after = line:sub(column + 1),
  }
end

---@param place? foreword.Place
function M.is_here(place)
  return place ~= nil and vim.deep_equal(place, M.here())
end

--- What has been typed since, if nothing else has happened.
---@return string?
function M.typed_since(old)
  local new = M.here()
  local is_same_line = new.buf == old.buf and new.row == old.row and new.after == old.after
  if is_same_line and vim.startswith(new.before, old.before) then
    return new.before:sub(#old.before + 1)
  end
end

--- A value that stays equal while one word is typed.
function M.word()
  local here = M.here()
  return { here.buf, here.row, here.before:match('^.*[ \t]') }
end

return M
