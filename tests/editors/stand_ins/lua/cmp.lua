-- Like nvim-cmp, this maps its keys globally, completes after any change, and takes Enter in
-- Neovim's own menu too.
local menu = require('menu')

local M = { core = { view = { visible = menu.is_open } }, event = {}, mapping = {} }
package.loaded['cmp.core'] = M.core

local listeners, is_suspended = {}, false

function M.event.on(_, name, listener)
  listeners[name] = listener
end

function menu.on_change()
  local listener = listeners[menu.is_open() and 'menu_opened' or 'menu_closed']
  return listener and listener()
end

function M.suspend()
  is_suspended = true
  return function()
    is_suspended = false
  end
end

function M.close()
  menu.show({})
end

function M.mapping.confirm()
  return function()
    return vim.fn.pumvisible() == 1 and '<C-y>' or menu.accept()
  end
end

function M.setup(options)
  for key, action in pairs(options.mapping) do
    local covered = vim.fn.maparg(key, 'i', false, true)
    vim.keymap.set('i', key, function()
      return action() or covered.callback and covered.callback() or covered.rhs or key
    end, { buffer = covered.buffer == 1, expr = true, desc = 'cmp.utils.keymap.set_map' })
  end
  vim.api.nvim_create_autocmd('TextChangedI', {
    callback = function()
      (is_suspended and M.close or menu.complete)()
    end,
  })
end

return M
