"""The server of `pinochle serve`, and in `page/` its page. It uses only public names, and holds no rule."""
