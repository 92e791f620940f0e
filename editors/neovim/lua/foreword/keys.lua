-- Maps a default key only while it has something to do, and never over the user's own mapping.
local actions = require('foreword.actions')
local auto_space = require('foreword.auto_space')
local config = require('foreword.config')
local insert = require('foreword.insert')
local loans = require('foreword.loans')
local other_plugins = require('foreword.other_plugins')
local suggestions = require('foreword.suggestions')

local M = {}

local leave_menu = '<Plug>(foreword-leave-menu)'

local function plug(action)
  return ('<Plug>(foreword-%s)'):format(action.name)
end

--- The key that the user has mapped to an action.
---@return string?
function M.rebound(action)
  local mappings =
    vim.list_extend(vim.api.nvim_buf_get_keymap(0, 'i'), vim.api.nvim_get_keymap('i'))
  for _, mapping in ipairs(mappings) do
    if mapping.rhs == plug(action) then
      return mapping.lhs
    end
  end
end

--- Whether the user or another plugin keeps an action's default key.
function M.is_taken(action)
  local mapping = loans.usual_mapping(action.key)
  if other_plugins.owner(mapping) then
    return action.yields == true
  end
  -- Neovim itself maps Tab, to jump in a snippet.
  return next(mapping) ~= nil and not vim.startswith(mapping.desc or '', 'vim.snippet.jump')
end

--- An unmapped Alt key leaves Insert mode. Pressed just after an offer has gone, it would have the
--- writer's next words run as commands, so it does nothing instead.
local function must_not_fall_through(key)
  return vim.startswith(key, '<M-') and suggestions.available()
end

local function has_use(action, offer)
  if must_not_fall_through(action.key) then
    return true
  end
  return action.plan(offer) and not (action.key == '<Tab>' and other_plugins.snippet_has_next())
end

local function claim_for(action)
  return function()
    return has_use(action, suggestions.current()) and plug(action) or nil
  end
end

local function taking_back_space(key)
  return function()
    if auto_space.keys()[1] then
      auto_space.forget()
      return auto_space.plug .. key
    end
  end
end

--- nvim-cmp would take Enter in Neovim's own menu to mean "accept", and make no new line.
local function leaving_menu()
  return insert.menu_is_open() and leave_menu .. '<CR>' or nil
end

function M.update()
  local offer, claims = suggestions.current(), {}
  for _, action in ipairs(config.options.keys and actions or {}) do
    local is_wanted = has_use(action, offer) and not M.is_taken(action)
    if is_wanted and vim.fn.hasmapto(plug(action), 'i') == 0 then
      claims[action.key] = claim_for(action)
    end
  end
  for _, key in ipairs(auto_space.keys()) do
    claims[key] = taking_back_space(key)
  end
  if insert.menu_is_open() and other_plugins.owner(loans.usual_mapping('<CR>')) then
    claims['<CR>'] = leaving_menu
  end
  loans.hold(claims)
end

function M.define_plugs()
  for _, action in ipairs(actions) do
    vim.keymap.set('i', plug(action), function()
      local work, key = action.plan(suggestions.current()), M.rebound(action)
      if work then
        work()
      elseif key and not must_not_fall_through(key) then
        insert.press(key)
      end
      M.update()
    end, { desc = 'Foreword: ' .. action.name })
  end
  vim.keymap.set('i', auto_space.plug, '<BS>')
  vim.keymap.set('i', leave_menu, '<C-x><C-z>')
end

return M
