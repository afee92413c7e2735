"""What a mouse and keyboard can do, and where the plane lies on the screen."""
