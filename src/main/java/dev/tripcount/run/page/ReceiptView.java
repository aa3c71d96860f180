package dev.tripcount.run.page;

import dev.tripcount.format.Formats;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.profile.Section;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What was read, skipped and absent, in words. */
public record ReceiptView(ProfileFormat format, Receipt receipt) {
    public record Absence(String section, String reason) {}

    public ReceiptView(Run run) {
        this(Formats.byId(run.measure().format()), run.receipt());
    }

    public List<String> read() {
        return Arrays.stream(Section.values())
                .filter(section -> receipt.size(section) > 0)
                .map(section -> section.counted(receipt.size(section)))
                .toList();
    }

    public List<Absence> absent() {
        return Arrays.stream(Section.values())
                .map(this::absence)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Null unless the section is empty. */
    public @Nullable Absence absence(Section section) {
        return receipt.size(section) > 0 ? null : new Absence(section.plural(), format.whyAbsent(section));
    }
}
