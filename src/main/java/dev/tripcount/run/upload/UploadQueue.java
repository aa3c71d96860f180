package dev.tripcount.run.upload;

import dev.tripcount.web.Problem;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOSupplier;
import org.springframework.stereotype.Component;

/**
 * Lets as many uploads be parsed at once as there are processors, and a bounded number wait. The rest are turned away.
 * Small uploads have as many parsers again, so that they never wait behind large ones.
 */
@Component
public class UploadQueue {

    private static final int PATIENCE_SECONDS = 60;
    private static final long SMALL_BYTES = 256 << 10;

    private record Lane(Semaphore places, Semaphore parsers) {
        Lane(int parsers, int queue) {
            this(new Semaphore(parsers + queue), new Semaphore(parsers, true));
        }
    }

    private final Lane small;
    private final Lane large;

    UploadQueue(LimitSettings limits) {
        int parsers =
                limits.parsers() > 0 ? limits.parsers() : Runtime.getRuntime().availableProcessors();
        this.small = new Lane(parsers, limits.queue());
        this.large = new Lane(parsers, limits.queue());
    }

    public <T> T admit(long bytes, IOSupplier<T> parse) throws IOException {
        Lane lane = bytes <= SMALL_BYTES ? small : large;
        if (!lane.places().tryAcquire()) {
            throw busy();
        }
        try {
            if (!lane.parsers().tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw busy();
            }
            try {
                return parse.get();
            } finally {
                lane.parsers().release();
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw busy();
        } finally {
            lane.places().release();
        }
    }

    private static Problem busy() {
        return Problem.unavailable("Too many uploads are waiting to be read.");
    }
}
