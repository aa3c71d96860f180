package dev.tripcount.run.query;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Problem;
import dev.tripcount.web.RowTable;
import dev.tripcount.web.ShortAddress;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** The list of one section whose entries have locations. */
public final class SiteTable<S extends Site<S>, R extends Record> {
    private final Profile profile;
    private final List<S> sites;
    private final BiFunction<S, Location, R> row;
    private final Supplier<int[]> owners;
    private final RowTable<R> table;

    SiteTable(Class<R> type, Profile profile, List<S> sites, BiFunction<S, Location, R> row) {
        this.profile = profile;
        this.sites = sites;
        this.row = row;
        this.owners = SingletonSupplier.of(() -> Owners.of(profile.functions(), sites));
        this.table = new RowTable<>(
                type,
                sites.size(),
                this::row,
                () -> Positions.largestFirst(
                        sites.stream().mapToLong(Site::weight).toArray()),
                this::finds);
    }

    public Listing<R> list(ListQuery query) {
        return table.list(query);
    }

    public Listing<R> list(ListQuery query, Predicate<S> wanted) {
        return table.list(query, index -> wanted.test(sites.get(index)));
    }

    /** The location that an address in a link stands for. */
    public String location(String address) {
        String location = ShortAddress.resolve(address, sites.stream().map(Site::location));
        if (Keyed.indexOf(sites, location) < 0) {
            throw Problem.notFound("This list has no " + Words.quoted(address) + ". The link may be for another run.");
        }
        return location;
    }

    public Listing<R> listAround(String location, ListQuery query) {
        return table.listAround(Keyed.indexOf(sites, location), query);
    }

    /** The entries of the function at a position in the profile. */
    public Listing<R> listIn(int function, ListQuery query) {
        int[] all = owners.get();
        return table.list(query, index -> all[index] == function);
    }

    private @Nullable FunctionCounts owner(int index) {
        int owner = owners.get()[index];
        return owner < 0 ? null : profile.functions().get(owner);
    }

    private R row(int index) {
        S site = sites.get(index);
        return row.apply(site, new Locations(profile).of(site, owner(index)));
    }

    private boolean finds(int index, String needle) {
        if (ListQuery.contains(sites.get(index).location(), needle)) {
            return true;
        }
        FunctionCounts owner = owner(index);
        return owner != null && !owner.name().equals(owner.key()) && RunView.named(owner, needle);
    }
}
