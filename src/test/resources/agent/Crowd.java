package app;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Java 17: threads (virtual ones where there are), records, switch expressions, and a loader that sees only java.*. */
public class Crowd {
    record Job(int size) implements Runnable {
        public void run() {
            for (int i = 0; i < size; i++) { // calls 2001; loop 2001 2000007 7 1000
                step(i);
                if (i == 500) {
                    Thread.yield();
                }
            }
        }

        private int step(int i) {
            return switch (i % 3) { // calls 2000007; sites 2000007
                case 0 -> 1;
                default -> 2;
            };
        }
    }

    public static void main(String[] args) throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            threads.add(new Thread(new Job(1000)));
            threads.get(i).start();
        }
        ExecutorService pool = Runtime.version().feature() < 21
                ? Executors.newWorkStealingPool(4)
                : (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        for (int i = 0; i < 1500; i++) {
            pool.execute(new Job(1000));
        }
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        for (Thread thread : threads) {
            thread.join();
        }
        URL[] own = {Crowd.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader isolated = new URLClassLoader(own, null) {
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return name.startsWith("java.") ? super.loadClass(name, resolve) : findClass(name);
            }
        }) {
            var constructor = isolated.loadClass("app.Crowd$Job").getDeclaredConstructor(int.class);
            constructor.setAccessible(true);
            ((Runnable) constructor.newInstance(7)).run();
        }
        System.out.println("java.lang is open: " + Object.class.getModule().isOpen("java.lang", Crowd.class.getModule()));
    }
}
