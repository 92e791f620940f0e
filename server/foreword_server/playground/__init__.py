"""A local web page for trying Foreword without an editor."""
