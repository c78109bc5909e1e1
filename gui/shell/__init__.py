"""What all windows share: commands, menus, the palette, help, printing and file dialogs."""
