package dev.tripcount.profile;

import java.util.Optional;

/** A producer's own records, which a profile keeps where its sections are only worked out from them. */
public interface ProducerRecords {

    ProducerRecords NONE = new ProducerRecords() {};

    /** The sum of the profile that has these records and another; empty where adding their sections is right. */
    default Optional<Profile> sum(Header header, Profile own, Profile other) {
        return Optional.empty();
    }

    /** Whether the profile's blocks follow from the records, and so are neither stored nor made until they are used. */
    default boolean holdBlocks() {
        return false;
    }

    /** The estimated bytes on the heap, with those of any blocks that they hold. */
    default long footprint() {
        return 0;
    }

    /** What it means that a function has a variant, where that is worth a warning. */
    default Optional<String> variantWarning() {
        return Optional.empty();
    }
}
