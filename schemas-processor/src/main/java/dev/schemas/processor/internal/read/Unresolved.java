package dev.schemas.processor.internal.read;

import javax.lang.model.element.Element;

/** A declaration names something that does not exist yet. Another processor may write it, so try again next round. */
public final class Unresolved extends RuntimeException {
    private final transient Element site;

    Unresolved(Element site) {
        super(null, null, false, false);
        this.site = site;
    }

    public Element site() {
        return site;
    }
}
