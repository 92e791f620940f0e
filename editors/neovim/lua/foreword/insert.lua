-- Puts suggestions into the text through complete(), so that undo, `.` and 'textwidth' treat
-- them as typed.
local M = {}

local menu_is_open = false
local accepted_at ---@type table?

--- Type keys ahead of any that are waiting, without mappings.
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'in', false)
end

local function version()
  return { vim.api.nvim_get_current_buf(), vim.api.nvim_get_current_line() }
end

local function complete(start, texts, completeopt)
  local buf, saved = vim.api.nvim_get_current_buf(), vim.bo.completeopt
  vim.bo.completeopt = completeopt
  vim.fn.complete(start + 1, texts)
  vim.api.nvim_create_autocmd('CompleteDone', {
    once = true,
    callback = function()
      vim.bo[buf].completeopt = saved
      menu_is_open = false
      accepted_at = version()
    end,
  })
end

--- Replace the typed fragment.
function M.accept(start, text)
  complete(start, { text }, 'menu')
  M.press('<C-x><C-z>')
end

--- Move the list into Neovim's own menu, and press CTRL-N or CTRL-P there.
function M.open_menu(offer, key)
  menu_is_open = true
  complete(offer.start, offer.texts, 'menuone,noselect')
  M.press(key)
end

function M.menu_is_open()
  return menu_is_open
end

--- Whether the latest change was a suggestion going in, rather than the writer typing.
function M.just_accepted()
  local accepted = vim.deep_equal(accepted_at, version())
  accepted_at = nil
  return accepted
end

return M
