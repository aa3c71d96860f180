package dev.tripcount.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/** Passes connections on to a port of this machine, until it is cut, as a network would be. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> open = new CopyOnWriteArrayList<>();
    private volatile boolean cut;

    public Relay(int port) throws IOException {
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket from = listener.accept();
                Socket to = new Socket(InetAddress.getLoopbackAddress(), port);
                open.addAll(List.of(from, to));
                inBackground(() -> from.getInputStream().transferTo(to.getOutputStream()));
                inBackground(() -> to.getInputStream().transferTo(from.getOutputStream()));
                cut(cut);
            }
        });
    }

    private static void inBackground(IORunnable work) {
        Thread thread = new Thread(() -> Uncheck.run(work));
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((ended, closedSocket) -> {});
        thread.start();
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void cut(boolean now) {
        cut = now;
        if (now) {
            open.forEach(IOUtils::closeQuietly);
        }
    }

    @Override
    public void close() throws IOException {
        cut(true);
        listener.close();
    }
}
