"""Foreword's front ends: the language server, the command line and the playground."""
