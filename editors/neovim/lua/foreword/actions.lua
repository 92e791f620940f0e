-- What each key does. `plan` gives the work to do, or nothing if the key is to do its usual job.
local asking = require('foreword.asking')
local auto_space = require('foreword.auto_space')
local insert = require('foreword.insert')
local other_plugins = require('foreword.other_plugins')
local suggestions = require('foreword.suggestions')
local view = require('foreword.view')

---@class foreword.Action
---@field name string The mapping is <Plug>(foreword-NAME).
---@field key string
---@field plan fun(offer?: foreword.Offer): function?
---@field yields? boolean A completion plugin keeps this key even while its menu is closed.

local function after_accepting(offer)
  return function()
    other_plugins.keep_menu_closed()
    auto_space.add(offer.space_taken_back_by, asking.on_accepted)
  end
end

--- A key that comes between an accept and the next offer waits for that offer.
---@param choose fun(offer: foreword.Offer): string?
local function accepting(offer, choose)
  return (offer or suggestions.is_awaited())
    and function()
      offer = offer or suggestions.await()
      local text = offer and choose(offer)
      if text then
        insert.replace(offer.start, text, after_accepting(offer))
      end
    end
end

local function pressing(keys)
  return function()
    insert.press(keys)
  end
end

local function row(rank)
  return function(offer)
    return offer.texts[rank]
  end
end

--- With whatever stands before it, such as ", and". A correction is taken whole.
local function first_word(offer)
  local text = offer.texts[1]
  if not vim.startswith(text, offer.typed) then
    return text
  end
  local rest = text:sub(#offer.typed + 1)
  local word = vim.fn.matchstr(rest, [[^\([,;:.?!]* \)\=\S\{-1,}\ze[,;:.?!]*\( \|$\)]])
  return rest:sub(#word + 1) == ' ' and text or offer.typed .. word
end

local function accept(offer)
  return insert.menu_is_open() and pressing('<C-y>') or accepting(offer, row(1))
end

local function accept_word(offer)
  return accepting(offer, first_word)
end

local function pick(rank)
  return function(offer)
    if insert.menu_is_open() then
      return function()
        if vim.fn.complete_info({ 'items' }).items[rank] then
          vim.api.nvim_select_popupmenu_item(rank - 1, true, true, {})
        end
      end
    end
    return accepting(offer, row(rank))
  end
end

local function move_in_menu(key)
  return function()
    return insert.menu_is_open() and pressing(key)
  end
end

local function enter_list(key)
  return function(offer)
    if not (offer and offer.display == 'list') then
      return move_in_menu(key)()
    end
    return function()
      insert.open_menu(offer, key, { accept = after_accepting(offer), cancel = asking.dismiss })
    end
  end
end

local function dismiss(offer)
  return insert.menu_is_open() and pressing('<C-e>') or offer and asking.dismiss
end

local function show_list()
  return suggestions.available() and not other_plugins.shows_the_list() and asking.show_list
end

local function show_ghost()
  return suggestions.available()
    and function()
      other_plugins.close_menu()
      asking.show_ghost()
    end
end

---@type foreword.Action[]
local actions = {
  { name = 'accept', key = '<Tab>', plan = accept },
  { name = 'accept-word', key = '<M-Right>', plan = accept_word },
  { name = 'dismiss', key = '<C-e>', plan = dismiss },
  { name = 'next', key = '<C-n>', plan = enter_list('<C-n>') },
  { name = 'previous', key = '<C-p>', plan = enter_list('<C-p>') },
  -- After a bare arrow key, Neovim's menu would take Enter to mean "accept".
  { name = 'down', key = '<Down>', plan = move_in_menu('<C-n>') },
  { name = 'up', key = '<Up>', plan = move_in_menu('<C-p>') },
  { name = 'list', key = '<C-Space>', plan = show_list, yields = true },
  { name = 'ghost', key = '<M-Bslash>', plan = show_ghost },
}
for rank = 1, view.n_numbered do
  table.insert(
    actions,
    { name = 'pick-' .. rank, key = ('<M-%d>'):format(rank), plan = pick(rank) }
  )
end

return actions
