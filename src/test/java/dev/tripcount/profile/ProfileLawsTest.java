package dev.tripcount.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.format.ReadContext;
import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.support.Contents;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.RandomProfiles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ProfileLawsTest {
    @Provide
    Arbitrary<Profile> profiles() {
        return RandomProfiles.any();
    }

    @Provide
    Arbitrary<List<Profile>> threeOfAKind() {
        return RandomProfiles.ofOneKind(3);
    }

    private static void assertSame(Profile actual, Profile expected) {
        assertThat(Contents.of(actual)).isEqualTo(Contents.of(expected));
    }

    @Property(tries = 400, seed = RandomProfiles.SEED)
    void mergeIsAssociative(@ForAll("threeOfAKind") List<Profile> parts) {
        assertSame(
                Merge.of(Merge.of(parts.get(0), parts.get(1)), parts.get(2)),
                Merge.of(parts.get(0), Merge.of(parts.get(1), parts.get(2))));
    }

    @Property(tries = 400, seed = RandomProfiles.SEED)
    void mergeCommutesButForTheFirstsNameAndMetadata(@ForAll("threeOfAKind") List<Profile> parts) {
        Profile forward = Merge.of(parts.get(0), parts.get(1));
        Profile back = Merge.of(parts.get(1), parts.get(0));
        Header header = back.header();
        Header first = parts.get(0).header();
        assertSame(
                back.withHeader(new Header(
                        header.measure(),
                        first.moduleName(),
                        header.totalSamples(),
                        first.metadata(),
                        header.recorded())),
                forward);
    }

    @Property(tries = 400, seed = RandomProfiles.SEED)
    void anEmptyProfileChangesNothing(@ForAll("profiles") Profile profile) {
        Header header = Header.of(profile.measure(), 0, profile.header().recorded());
        assertSame(
                Merge.of(profile, new Profile(header, List.of(), List.of(), List.of(), List.of(), List.of())), profile);
    }

    @Property(tries = 400, seed = RandomProfiles.SEED)
    void blobsGiveBackTheSameProfile(@ForAll("profiles") Profile profile) {
        assertSame(ProfileCodec.decode(ProfileCodec.encode(profile)), profile);
    }

    @Property(tries = 400, seed = RandomProfiles.SEED)
    void anExportReadsBackTheSameAndAgreesWithItself(@ForAll("profiles") Profile profile) {
        ReadContext context = Fixtures.context();
        Profile again = Fixtures.read(Fixtures.export(profile), context);
        assertThat(Fixtures.export(again)).isEqualTo(Fixtures.export(profile));
        if (profile.measure().format().equals(Measure.NATIVE)) {
            assertSame(again, profile);
        }
        assertThat(context.warnings()).isEmpty();
        assertThat(context.skipped()).isEmpty();
    }

    @Property(seed = RandomProfiles.SEED)
    void aLocationBelongsToTheLongestNameThatStartsIt(@ForAll("profiles") Profile profile) {
        int[] owners = Owners.of(profile.functions(), profile.blocks());
        for (int i = 0; i < owners.length; i++) {
            String location = profile.blocks().get(i).location();
            int longest = profile.functions().stream()
                    .filter(function -> location.startsWith(function.key() + ":"))
                    .max(Comparator.comparingInt(function -> function.key().length()))
                    .map(profile.functions()::indexOf)
                    .orElse(-1);
            assertThat(List.of(owners[i], profile.ownerIndex(location))).containsOnly(longest);
        }
    }

    @Property(seed = RandomProfiles.SEED)
    void positionsSortAsAStableSortDoes(@ForAll long[] values) {
        assertThat(Arrays.stream(Positions.largestFirst(values)).boxed())
                .containsExactlyElementsOf(IntStream.range(0, values.length)
                        .boxed()
                        .sorted((a, b) -> Long.compare(values[b], values[a]))
                        .toList());
    }
}
