from chat_server import chat_server
from llama import llama_url
from net.loopback import site

__all__ = ["chat_server", "llama_url", "site"]
