package dev.tripcount.storage.job;

/** Something that is out of date. However often it is marked so, it is done once, and by one thread at a time. */
public record Job(String project, String kind, String subject) {}
