package dev.tripcount.format;

import dev.tripcount.format.archive.ProfileArchive;
import dev.tripcount.format.collapsed.CollapsedFormat;
import dev.tripcount.format.llvmbinary.LlvmBinary;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Adds up the profiles in an archive. Its other files are listed as skipped; a broken profile refuses the whole. */
public final class ArchivedProfiles implements ProfileArchive.Visitor {
    /** Each is added to the sum of all before it. */
    private static final int MOST_PROFILES = 1_000;

    private static final int MOST_LISTED = 40;

    private final ReadContext context;

    private final Set<Boolean> llvmForms = new HashSet<>();
    private final ReadingSum sum;
    private @Nullable String remedy;
    private int profiles;
    private int skipped;

    private ArchivedProfiles(ReadContext context) {
        this.context = context;
        this.sum = new ReadingSum(context);
    }

    static Reading read(Path file, ReadContext context) throws IOException {
        ArchivedProfiles archive = new ArchivedProfiles(context);
        context.sourceMaps()
                .alsoIn(() -> ProfileArchive.walk(copyOf(file), context.limits(), (name, entry, room) -> {
                    Formats.takeSourceMap(entry, name, context);
                    return 0;
                }));
        ProfileArchive.walk(file, context.limits(), archive);
        Reading all = archive.sum.result().orElse(null);
        if (all == null) {
            throw new UnknownFormatException("The archive holds no file in a recognised profile format, among "
                    + Words.count(archive.skipped, "file") + "."
                    + (archive.remedy == null ? "" : " " + archive.remedy));
        }
        if (archive.skipped > MOST_LISTED) {
            context.skip(Words.count(archive.skipped - MOST_LISTED, "more file") + " in the archive.");
        }
        return all;
    }

    @Override
    public long visit(String name, Path file, long room) throws IOException {
        try {
            Source source = Source.of(file, context.limits().withUnpackedBytes(room));
            Optional<String> lookalike = NonProfiles.remedy(source);
            if (!isProfile(source)) {
                remedy = lookalike
                        .map(text -> "In " + Words.quoted(name) + ": " + text)
                        .orElse(remedy);
                if (!name.endsWith(".map")) {
                    skip(name, "it is no profile");
                }
                return 0;
            }
            if (++profiles > MOST_PROFILES) {
                throw new LimitException("The archive has more than " + Words.count(MOST_PROFILES, "profile")
                        + ". Send them as several shards.");
            }
            sum.add(() -> context.asAsked(name, Formats.read(source, context)));
            context.summed(name);
            sum.warnIfRepeated(name, file);
            noteMerged(source);
            return source.unpacked() - Files.size(file);
        } catch (UnknownFormatException other) {
            remedy = other.in(name).getMessage();
            skip(name, "it is no profile");
            return 0;
        } catch (ProfileException refused) {
            throw refused.in(name);
        }
    }

    /** Unpacks each profile of a file beside it. Empty if the file is no archive. */
    public static List<NamedFile> apart(Path file, Limits limits) throws IOException {
        List<NamedFile> found = new ArrayList<>();
        if (ProfileArchive.recognises(Source.of(file, limits).start())) {
            ProfileArchive.walk(file, limits, (name, entry, room) -> {
                try {
                    Source source = Source.of(entry, limits.withUnpackedBytes(room));
                    if (!isProfile(source)) {
                        return 0;
                    }
                    // Each is read under limits of its own, so what they unpack to together is measured here.
                    try (InputStream content = source.bytes()) {
                        IOUtils.consume(content);
                    }
                    Path kept = Files.move(entry, file.resolveSibling(file.getFileName() + "." + found.size()));
                    found.add(new NamedFile(name, kept));
                    return source.unpacked() - Files.size(kept);
                } catch (ProfileException refused) {
                    throw refused.in(name);
                }
            });
        }
        return found;
    }

    private static boolean isProfile(Source source) throws IOException {
        return NonProfiles.remedy(source).isEmpty()
                && !source.head().isBlank()
                && Formats.find(source).filter(format -> isSure(format, source)).isPresent();
    }

    /** A walk unpacks beside its archive, and this one is made in the middle of another. */
    private static Path copyOf(Path archive) throws IOException {
        return Files.copy(
                archive, archive.resolveSibling(archive.getFileName() + ".maps"), StandardCopyOption.REPLACE_EXISTING);
    }

    /** Artifacts are full of files whose lines end in a number, such as versions and counters. Stacks have semicolons. */
    private static boolean isSure(ProfileFormat format, Source source) {
        return !(format instanceof CollapsedFormat)
                || Lines.of(source.head()).anyMatch(line -> line.matches("[^;]+;\\S.*"));
    }

    private void noteMerged(Source source) {
        if (LlvmBinary.recognises(source) && llvmForms.add(LlvmBinary.isIndexed(source)) && llvmForms.size() == 2) {
            context.warn(
                    "The archive holds both .profraw and .profdata files. If those were merged from these, their runs were counted twice.");
        }
    }

    @Override
    public void skip(String name, String reason) {
        if (++skipped <= MOST_LISTED) {
            context.skip(Words.quoted(name) + " in the archive: " + reason + ".");
        }
    }
}
