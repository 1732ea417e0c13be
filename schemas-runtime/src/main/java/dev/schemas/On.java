package dev.schemas;

import dev.schemas.expr.Node;
import dev.schemas.internal.step.Joins;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How two flows are joined. Begin with {@link Exprs#on} or {@link Exprs#using}. */
public final class On {
    private final Joins.Spec spec;

    private On(Joins.Spec spec) {
        this.spec = spec;
    }

    /** Joins on a condition and on the columns that both sides have under these names. With neither, all pairs match. */
    static On of(@Nullable Node condition, List<String> shared) {
        return new On(new Joins.Spec(condition, shared, false, false, null, null));
    }

    Joins.Spec spec() {
        return spec;
    }

    /** Fails the job if the right side has a key twice, so that the join cannot double a left row. */
    public On manyToOne() {
        return cardinality(false, true);
    }

    /** Fails the job if the left side has a key twice. */
    public On oneToMany() {
        return cardinality(true, false);
    }

    /** Fails the job if either side has a key twice. */
    public On oneToOne() {
        return cardinality(true, true);
    }

    /** Adds a text field that is {@code both}, {@code left_only} or {@code right_only}. */
    public On indicator(String name) {
        return new On(new Joins.Spec(
                spec.condition(), spec.shared(), spec.leftUnique(), spec.rightUnique(), name, spec.suffix()));
    }

    /** Renames each right column whose name the left has too, by adding a suffix. */
    public On suffix(String suffix) {
        return new On(new Joins.Spec(
                spec.condition(), spec.shared(), spec.leftUnique(), spec.rightUnique(), spec.indicator(), suffix));
    }

    private On cardinality(boolean leftUnique, boolean rightUnique) {
        return new On(new Joins.Spec(
                spec.condition(), spec.shared(), leftUnique, rightUnique, spec.indicator(), spec.suffix()));
    }
}
