-- Messages wait for the end of Insert mode, where a "Press ENTER" prompt would swallow a key.

---@param message string
---@param level? integer
return function(message, level)
  local show = vim.schedule_wrap(function()
    local text = vim.startswith(message, 'Foreword') and message or 'Foreword: ' .. message
    vim.notify(text, level or vim.log.levels.WARN)
  end)
  if vim.api.nvim_get_mode().mode:match('^[iR]') then
    vim.api.nvim_create_autocmd('ModeChanged', { pattern = '*:n', once = true, callback = show })
  else
    show()
  end
end
