import{r as s}from"./chunk-2VK2D7T4.js";var t=()=>s("GET","keys").catch(()=>null);export{t as a};
