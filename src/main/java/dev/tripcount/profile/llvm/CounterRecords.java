package dev.tripcount.profile.llvm;

import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.ProducerRecords;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** @param records sorted by key */
public record CounterRecords(List<CounterRecord> records) implements ProducerRecords {

    public static ProducerRecords of(List<CounterRecord> records) {
        return records.isEmpty() ? NONE : new CounterRecords(Keyed.summed(records));
    }

    /** Empty for a profile of another producer. */
    public static List<CounterRecord> in(Profile profile) {
        return profile.producerRecords() instanceof CounterRecords counters ? counters.records : List.of();
    }

    /** Functions that share a name but not a hash must stay apart, so the sections are worked out afresh. */
    @Override
    public Optional<Profile> sum(Header header, Profile own, Profile other) {
        Map<String, String> names = new HashMap<>();
        List<CounterRecord> both = new ArrayList<>();
        for (Profile part : List.of(own, other)) {
            part.functions()
                    .forEach(function -> names.putIfAbsent(function.symbol().rawName(), function.name()));
            both.addAll(in(part));
        }
        return Optional.of(CounterProfiles.of(header, both).withReadableNames(names));
    }

    @Override
    public boolean holdBlocks() {
        return true;
    }

    @Override
    public long footprint() {
        return records.stream()
                .mapToLong(record -> (record.counters().length + 2L)
                        * (Footprint.ENTRY + record.name().length()))
                .sum();
    }

    @Override
    public Optional<String> variantWarning() {
        return Optional.of("with the name of another but a different hash, and so kept apart");
    }
}
