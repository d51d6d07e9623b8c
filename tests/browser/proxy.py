"""A network between the browser and a server, both on loopback: it can be slow, and it can be cut."""

import queue
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Network(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port, round_trip):
        super().__init__(("127.0.0.1", 0), None)
        self.port = port
        self.round_trip = round_trip
        self.is_cut = False
        self.sockets = set()

    def cut(self):
        """Close every connection, lose what was on its way, and refuse new ones until `restore`."""
        self.is_cut = True
        for end in list(self.sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def restore(self):
        self.is_cut = False

    def finish_request(self, near, _address):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as far:
            self.sockets |= {near, far}
            if not self.is_cut:
                back = threading.Thread(target=self.carry, args=(far, near), daemon=True)
                back.start()
                self.carry(near, far)
                back.join()
            self.sockets -= {near, far}

    def carry(self, source, target):
        """Each piece is delayed from its own arrival, so that pieces overlap as they do on a long wire."""
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        wire = queue.SimpleQueue()

        def deliver():
            with suppress(OSError):
                for due, piece in iter(wire.get, None):
                    time.sleep(max(0, due - time.monotonic()))
                    target.sendall(piece)
                target.shutdown(socket.SHUT_WR)

        courier = threading.Thread(target=deliver, daemon=True)
        courier.start()
        with suppress(OSError):
            while piece := source.recv(1 << 18):
                wire.put((time.monotonic() + self.round_trip / 2, piece))
        wire.put(None)
        courier.join()


@contextmanager
def between(address, round_trip=0.0):
    """Yields the network, and a function like `address` whose addresses lead through it."""
    port = urlsplit(address("")).port
    with Network(port, round_trip) as network:
        threading.Thread(target=network.serve_forever, daemon=True).start()
        try:
            yield network, lambda path: address(path).replace(f":{port}", f":{network.server_address[1]}", 1)
        finally:
            network.shutdown()
            network.cut()
