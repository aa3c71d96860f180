package dev.tripcount.storage;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Threads for the parts of a request that run side by side, so that none queues behind another request's. */
@Component
public class Workers implements Executor, DisposableBean {

    private final ExecutorService threads = Executors.newCachedThreadPool(new CustomizableThreadFactory("worker-"));

    @Override
    public void execute(Runnable work) {
        threads.execute(work);
    }

    public <T> CompletableFuture<T> start(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, threads);
    }

    /** Throws what the work threw, unwrapped. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }

    @Override
    public void destroy() {
        threads.shutdown();
    }
}
