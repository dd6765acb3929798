"""The Django apps. Nothing here is public: programs use the HTTP and socket API."""
