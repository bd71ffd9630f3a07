package io.paddock.config;

import io.paddock.config.routing.Xml;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.TreeMap;
import org.w3c.dom.Element;

/** The keys that one configuration receives. */
public record Declaration(String pid, List<Key> keys) {
    /** Where bnd writes the Metatype files of a bundle. */
    public static final String FOLDER = "OSGI-INF/metatype";

    /** Reads the Metatype files of one bundle. The Metatype service is no help here: it hides the ranges. */
    public static List<Declaration> read(List<URL> files) throws IOException {
        var keysByClass = new HashMap<String, List<Key>>();
        var classByPid = new TreeMap<String, String>();
        for (URL file : files) {
            Element root = Xml.read(file);
            for (Element definition : Xml.children(root, "OCD")) {
                keysByClass.put(
                        definition.getAttribute("id"),
                        Xml.children(definition, "AD").stream()
                                .map(Declaration::key)
                                .toList());
            }
            for (Element designate : Xml.children(root, "Designate")) {
                if (!designate.hasAttribute("factoryPid")) {
                    Xml.children(designate, "Object")
                            .forEach(object ->
                                    classByPid.put(designate.getAttribute("pid"), object.getAttribute("ocdref")));
                }
            }
        }
        var declarations = new ArrayList<Declaration>();
        classByPid.forEach(
                (pid, id) -> declarations.add(new Declaration(pid, keysByClass.getOrDefault(id, List.of()))));
        return declarations;
    }

    private static Key key(Element attribute) {
        boolean hasDefault = attribute.hasAttribute("default");
        boolean list = !Xml.attribute(attribute, "cardinality", "0").equals("0");
        return new Key(
                attribute.getAttribute("id"),
                attribute.getAttribute("type"),
                list,
                hasDefault ? attribute.getAttribute("default").replaceAll("\\\\(.)", "$1") : null,
                !hasDefault
                        && !list
                        && Xml.attribute(attribute, "required", "true").equals("true"),
                attribute.getAttribute("min"),
                attribute.getAttribute("max"),
                Xml.children(attribute, "Option").stream()
                        .map(option -> option.getAttribute("value"))
                        .toList(),
                attribute.getAttribute("description").strip());
    }
}
