package dev.tripcount.storage;

import org.springframework.core.env.Environment;

/** The databases that Tripcount runs on, and where they differ. */
public enum Database {
    /** Large VARBINARY values can corrupt an H2 file when they are deleted in bulk. BLOB values do not. */
    H2("blob"),
    POSTGRESQL("bytea");

    private final String blobType;

    Database(String blobType) {
        this.blobType = blobType;
    }

    public static Database of(Environment settings) {
        return settings.getRequiredProperty("spring.datasource.url").startsWith("jdbc:postgresql:") ? POSTGRESQL : H2;
    }

    String blobType() {
        return blobType;
    }
}
