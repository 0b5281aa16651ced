// The address of swimscope.js, where that is what runs. It can be read only while the script starts.

export const scriptAddress = (document.currentScript as HTMLScriptElement | null)?.src;
