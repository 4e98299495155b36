/** All state lives in the page's address, so that a link, Back or a reload restores it. */
Report.address = (() => {
  const read = () => new URLSearchParams(location.search);

  /** Sets parameters, and removes those that are empty. Back undoes a change that is a `step`. */
  function write(changes, step = false) {
    // Going back to an address with a #fragment would move the keyboard's focus there.
    if (step) history.replaceState(history.state, "", location.href.split("#")[0]);
    const parameters = read();
    for (const [name, value] of Object.entries(changes)) {
      if (value) parameters.set(name, value);
      else parameters.delete(name);
    }
    const address = new URL(location.href);
    address.search = parameters.toString();
    if (step) history.pushState({ step }, "", address);
    else history.replaceState(history.state, "", address);
  }

  /** The filters in a link to the explore page. */
  const filtersOf = (href) => Object.fromEntries(new URL(href, location.href).searchParams);

  function explore(filters) {
    return `explore.html?${new URLSearchParams(Object.entries(filters).filter(([, v]) => v))}`;
  }

  /** Keeps menus and the address in step. Returns a function that gives their values. */
  function bind(menus, changed) {
    for (const menu of menus) {
      const wanted = read().get(menu.name);
      if ([...menu.options].some((option) => option.value === wanted)) menu.value = wanted;
      menu.addEventListener("change", () => {
        write({ [menu.name]: menu.value });
        changed();
      });
    }
    return () => Object.fromEntries([...menus].map((menu) => [menu.name, menu.value]));
  }

  return Object.freeze({ read, write, filtersOf, explore, bind });
})();
