-- Like blink.cmp, this maps its keys in each buffer, over whatever is there.
local menu = require('menu')

local function map_keys(preset)
  for key, action in pairs({ ['<CR>'] = preset == 'enter' and menu.accept, ['<Tab>'] = false }) do
    local covered = vim.fn.maparg(key, 'i', false, true)
    if covered.desc ~= 'blink.cmp: Stand-in' then
      vim.keymap.set('i', key, function()
        return action and action() or covered.callback and covered.callback() or covered.rhs or key
      end, { buffer = true, expr = true, desc = 'blink.cmp: Stand-in' })
    end
  end
end

local function setup(options)
  function menu.on_change()
    local pattern = menu.is_open() and 'BlinkCmpMenuOpen' or 'BlinkCmpMenuClose'
    vim.api.nvim_exec_autocmds('User', { pattern = pattern })
  end
  local was_typed
  vim.api.nvim_create_autocmd({ 'InsertCharPre', 'TextChangedI' }, {
    callback = function(event)
      if event.event == 'TextChangedI' then
        (was_typed and menu.complete or menu.show)({})
      end
      was_typed = event.event == 'InsertCharPre'
    end,
  })
  vim.api.nvim_create_autocmd('InsertEnter', {
    callback = function()
      map_keys(options.keymap.preset)
    end,
  })
  map_keys(options.keymap.preset)
end

return {
  setup = setup,
  is_visible = menu.is_open,
  hide = function()
    menu.show({})
  end,
}
