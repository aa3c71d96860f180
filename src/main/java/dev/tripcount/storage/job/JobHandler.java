package dev.tripcount.storage.job;

/** Does the jobs of one kind. It may be given one again, after a failure or a kill. */
public interface JobHandler {
    String kind();

    /** One more than is needed, for while a job waits for a lock or for memory. */
    default int atOnce() {
        return 2;
    }

    void run(Jobs.Marks marks);
}
