package dev.tripcount.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.run.store.ProfileCodec;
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

    @Property
    void mergeIsAssociative(
            @ForAll("profiles") Profile a, @ForAll("profiles") Profile b, @ForAll("profiles") Profile c) {
        assertThat(Merge.of(Merge.of(a, b), c)).isEqualTo(Merge.of(a, Merge.of(b, c)));
    }

    @Property
    void mergeCommutesButForTheFirstHeader(@ForAll("profiles") Profile a, @ForAll("profiles") Profile b) {
        Profile forward = Merge.of(a, b);
        assertThat(Merge.of(b, a).withHeader(forward.header())).isEqualTo(forward);
        assertThat(forward.header().moduleName()).isEqualTo(a.header().moduleName());
    }

    @Property
    void anEmptyProfileChangesNothing(@ForAll("profiles") Profile profile) {
        assertThat(Merge.of(profile, Fixtures.read("{}"))).isEqualTo(profile);
    }

    @Property
    void blobsGiveBackTheSameProfile(@ForAll("profiles") Profile profile) {
        assertThat(ProfileCodec.decode(ProfileCodec.encode(profile))).isEqualTo(profile);
    }

    @Property
    void anExportReadsBackTheSameAndAgreesWithItself(@ForAll("profiles") Profile profile) {
        ReadContext context = Fixtures.context();
        assertThat(Fixtures.read(Fixtures.export(profile), context)).isEqualTo(profile);
        assertThat(context.warnings()).isEmpty();
        assertThat(context.skipped()).isEmpty();
    }

    @Property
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

    @Property
    void positionsSortAsAStableSortDoes(@ForAll long[] values) {
        assertThat(Arrays.stream(Positions.largestFirst(values)).boxed())
                .containsExactlyElementsOf(IntStream.range(0, values.length)
                        .boxed()
                        .sorted((a, b) -> Long.compare(values[b], values[a]))
                        .toList());
    }
}
