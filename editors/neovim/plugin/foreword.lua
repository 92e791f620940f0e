if vim.g.loaded_foreword then
  return
end
vim.g.loaded_foreword = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('Foreword needs Neovim 0.11 or newer.', vim.log.levels.WARN)
  return
end

require('foreword.keys').define_plugs()
require('foreword.command').define()
require('foreword.events').listen()
