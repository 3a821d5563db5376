"""What the browser offers besides the page: storage, sockets, history, sound and notifications."""
