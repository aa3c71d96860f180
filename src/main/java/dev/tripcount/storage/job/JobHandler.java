package dev.tripcount.storage.job;

/** Does the jobs of one kind. It may be given one again, after a failure or a kill. */
public interface JobHandler {
    String kind();

    void run(Jobs.Marks marks);
}
