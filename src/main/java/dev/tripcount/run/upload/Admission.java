package dev.tripcount.run.upload;

import dev.tripcount.web.Problem;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOSupplier;
import org.springframework.stereotype.Component;

/** Lets as many uploads be parsed at once as there are processors, and a bounded number wait. The rest are turned away. */
@Component
public class Admission {
    private static final int PATIENCE_SECONDS = 60;

    private final Semaphore places;
    private final Semaphore workers;

    Admission(LimitSettings limits) {
        int parsers =
                limits.parsers() > 0 ? limits.parsers() : Runtime.getRuntime().availableProcessors();
        this.workers = new Semaphore(parsers, true);
        this.places = new Semaphore(parsers + limits.queue());
    }

    public <T> T admit(IOSupplier<T> parse) throws IOException {
        if (!places.tryAcquire()) {
            throw busy();
        }
        try {
            if (!workers.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw busy();
            }
            try {
                return parse.get();
            } finally {
                workers.release();
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw busy();
        } finally {
            places.release();
        }
    }

    private static Problem busy() {
        return Problem.unavailable("Too many uploads are waiting to be read.");
    }
}
