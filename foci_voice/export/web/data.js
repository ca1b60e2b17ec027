window.loaded = { ...window.loaded, {{ name }}: {{ value | tojson }} };
