"""啟蒙導師, Enlightening Mentor, by Bestian Tang and Audrey Tang."""
