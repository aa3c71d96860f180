package dev.tripcount.support;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/** Passes connections on to a port of this machine, until it is cut, as a network would be. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> open = new ArrayList<>();
    private boolean cut;
    private final AtomicInteger silentAfter = new AtomicInteger(Integer.MAX_VALUE);

    public Relay(int port) throws IOException {
        inBackground(() -> {
            while (!listener.isClosed()) {
                connect(listener.accept(), port);
            }
        });
    }

    private synchronized void connect(Socket from, int port) throws IOException {
        if (cut) {
            from.close();
            return;
        }
        Socket to = new Socket(InetAddress.getLoopbackAddress(), port);
        open.addAll(List.of(from, to));
        inBackground(() -> pass(from, to));
        inBackground(() -> to.getInputStream().transferTo(from.getOutputStream()));
    }

    private static void inBackground(IORunnable work) {
        Thread thread = new Thread(() -> Uncheck.run(work));
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((ended, closedSocket) -> {});
        thread.start();
    }

    private void pass(Socket from, Socket to) throws IOException {
        byte[] buffer = new byte[1 << 13];
        int fullReads = 0;
        for (int read = from.getInputStream().read(buffer);
                read > 0;
                read = from.getInputStream().read(buffer)) {
            fullReads = read == buffer.length ? fullReads + 1 : fullReads;
            int limit = silentAfter.get();
            if (read == buffer.length && fullReads >= limit && silentAfter.compareAndSet(limit, Integer.MAX_VALUE)) {
                from.getInputStream().transferTo(OutputStream.nullOutputStream());
                return;
            }
            to.getOutputStream().write(buffer, 0, read);
        }
        to.shutdownOutput();
    }

    /** One connection falls silent in the middle of a large message, and neither end is told. */
    public void silenceNextLargeMessage() {
        silentAfter.set(2);
    }

    public boolean hasSilenced() {
        return silentAfter.get() == Integer.MAX_VALUE;
    }

    public int port() {
        return listener.getLocalPort();
    }

    public synchronized void cut(boolean now) {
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
