"""The layout of each kind of file that `import` may be given."""
